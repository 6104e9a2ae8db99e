site_name: Markov Chains
site_description: A course on Markov chains with full proofs, whose examples run.
site_url: !ENV [SITE_URL, ""]
strict: true

extra:
  # Not repo_url, with which Material asks GitHub for statistics.
  repository: !ENV [REPO_URL, ""]
  generator: false
  # By default, the copy in docs/pyodide if there is one, and otherwise the official distribution.
  pyodide: !ENV [PYODIDE_URL, ""]
  # Zensical skips a page whose settings are unchanged, and would then leave out the page's files.
  started: !!python/object/apply:time.time []

nav:
  - Home: index.md
  - route.md
  - The lecture:
      - lecture/background.md
      - lecture/reversibility.md
      - lecture/metropolis.md
      - lecture/colorings.md
      - lecture/coupling.md
      - lecture/countable.md
      - lecture/recurrence.md
  - Going further:
      - further/sharper-bounds.md
      - further/perfect-sampling.md
      - further/infinite-chains.md
  - In practice:
      - practice/by-hand.md
      - practice/first-step.md
      - practice/trust.md
      - practice/data.md
  - Foundations:
      - further/limit-theorems.md
  - Your own chain:
      - guide.md
      - own/designing-couplings.md
      - own/spin-systems.md
      - own/lower-bounds.md
      - own/drift.md
      - own/networks.md
      - own/canonical-paths.md
      - own/fair-games.md
  - Applications:
      - applications/cipher.md
      - applications/ising.md
      - applications/timetable.md
      - applications/queue.md
  - workbench.md
  - my-work.md
  - Reference:
      - reference/summary.md
      - reference/notation.md
      - reference/bibliography.md
      - The package:
          - reference/chain.md
          - reference/finite.md
          - reference/metropolis.md
          - reference/coloring.md
          - reference/countable.md
          - reference/rules.md
          - reference/spins.md
          - reference/plots.md
          - reference/limits.md
          - reference/performance.md
  - Teach and extend:
      - instructors.md
      - authors.md
      - internals.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

watch: [lecturelib]
hooks: [lecturelib/_docs/hooks.py]

theme:
  name: material
  variant: classic # For Zensical.
  custom_dir: lecturelib/_docs/theme/pages
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [content.code.copy, navigation.footer, toc.follow]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra_css:
  - assets/css/palette.css
  - assets/css/theme.css
  - assets/css/boxes.css
  - assets/css/blocks.css
  - assets/css/reading.css
  - assets/css/run.css
  - assets/css/work.css
  - assets/css/explore.css
  - assets/css/print.css

extra_javascript:
  - { path: assets/js/access.js, type: module }
  - { path: assets/js/run.js, type: module }
  - { path: assets/js/explore.js, type: module }
  - { path: assets/js/reading.js, type: module }

plugins:
  - search:
      separator: '[\s\-–,:!=\[\]()"`/]+|\.(?!\d)|&[lg]t;'
  - markdown-exec:
      ansi: false
      languages: [python, py, tree]
  - mkdocstrings:
      custom_templates: lecturelib/_docs/theme/reference
      handlers:
        python:
          options:
            extensions: [lecturelib._docs.pages.source]
            filters: ["!^_"]
            members_order: source
            merge_init_into_class: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            separate_signature: true
            docstring_section_style: list

markdown_extensions:
  - attr_list
  - tables
  - toc: { permalink: true, permalink_title: Link to this section, toc_depth: 3 }
  - smarty: { smart_dashes: false }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
  - pymdownx.blocks.admonition:
      types:
        - definition
        - theorem
        - { name: lemma, class: theorem, title: Lemma }
        - { name: corollary, class: theorem, title: Corollary }
        - { name: proposition, class: theorem, title: Proposition }
        - { name: claim, class: theorem, title: Claim }
        - proof
        - pitfall
        - { name: warning, class: pitfall aside, title: Warning }
        - example
        - { name: remark, class: example, title: Remark }
        - { name: note, class: example, title: Note }
        - { name: tip, class: example, title: Tip }
        - exercise
        - explore
  - pymdownx.blocks.details:
      types: [hint, solution]
  - lecturelib._docs.extension:
      cache: .cache
      macros: {}
