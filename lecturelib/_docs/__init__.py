"""What the site's build needs. Nothing else in the package imports it."""
