"""What is out of place in a page, as any of the three engines lays it out."""

MISPLACED = """async () => {
    const all = (selector) => [...document.querySelectorAll(selector)]
        .filter((element) => element.getClientRects().length);
    const faults = [];
    const say = (what, part) => faults.push(`${what}: ${part.textContent.slice(0, 40)}`);
    for (const fold of document.querySelectorAll("article details")) fold.open = true;
    await document.fonts.ready;
    for (let k = 0; k < 3; k++) await new Promise(requestAnimationFrame);

    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) faults.push("The page scrolls sideways.");

    for (const formula of all("article div.formula")) {
        const frame = formula.getBoundingClientRect();
        const parts = [...formula.querySelectorAll("math > *")]
            .map((part) => part.getBoundingClientRect()).filter(({ width }) => width);
        const before = Math.min(...parts.map(({ left }) => left - frame.left));
        const after = Math.min(...parts.map(({ right }) => frame.right - right));
        const lines = Math.max(...parts.map(({ top }) => top))
            > Math.min(...parts.map(({ bottom }) => bottom)) + 4;
        const fits = before + after > 16;
        if (before < -1) say("starts out of reach", formula);
        else if (fits && formula.scrollWidth > formula.clientWidth) say("scrolls", formula);
        else if (fits ? Math.abs(before - after) > 16 : before > 16) say("off center", formula);
        else if (lines) say("broken into lines", formula);
    }

    const range = new Range();
    for (const region of all("article :is(div, pre, code, table)")) {
        if (getComputedStyle(region).overflowX === "visible" || region.closest(".unseen")) continue;
        if (region.scrollWidth <= region.clientWidth) continue;
        range.selectNodeContents(region);
        const cut = range.getBoundingClientRect().right - region.getBoundingClientRect().right;
        const sign = parseFloat(getComputedStyle(region, "::after").width);
        if (cut > 3 && !sign) say("cut with no sign", region);
    }

    for (const link of all("article p a:not(.headerlink), .figure .sample"))
        if (getComputedStyle(link).textDecorationLine !== "underline") say("no underline", link);
    return faults.slice(0, 10);
}"""
