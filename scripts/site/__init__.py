"""The course as a static site. See docs/site.md."""


class SiteError(Exception):
    """Why the site was not built."""
