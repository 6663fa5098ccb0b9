"""Sphinx's settings for the site that `make docs` builds."""

import ndforge

project = html_title = "ndforge"
release = ndforge.__version__

extensions = ["myst_parser"]
myst_heading_anchors = 3
highlight_language = "text"
suppress_warnings = ["misc.highlighting_failure"]
smartquotes = False  # they would turn --flags and "strings" in formulas into typography

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_copy_source = html_show_copyright = html_use_index = False
html_show_search_summary = False  # browsers refuse to fetch summaries from a file: address
