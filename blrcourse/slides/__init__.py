"""An executed lecture as a reveal.js deck in one file."""
