"""The course as a static site, and as one book.

`contents` lists the pages; `articles` renders each, with `tasks` for a sheet's checks; `links`
joins them; and `assembly` puts them into files, beside `search`, `colab` and `book`.
"""
