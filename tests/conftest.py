from hypothesis import settings

# The same examples on every run, and no clock: a slow machine must not fail a test.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
