"""Tables and figures as HTML, LaTeX and CSV."""
