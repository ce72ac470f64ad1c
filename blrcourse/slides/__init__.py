"""`blr slides`: a lecture as a reveal.js deck in one file, and as a PDF."""
