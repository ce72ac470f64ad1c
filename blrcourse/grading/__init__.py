"""Grading a class. `blr grade` runs these in turn; on Gradescope, `gradescope` runs the first few.

In the code, to *judge* is to give an answer its verdict, to *grade* is to do that for a hand-in or
a class, and a *mark* is what the teacher gives by hand. Messages, docs and stored files say
"mark" for all three, as teachers do.

| Step | Modules |
|---|---|
| list the files by student | `intake`, `students`, from `platforms` and `filenames` |
| take this run's options | `choices` |
| choose each student's notebooks | `papers`, with their `companions` |
| run them, and gather the written answers | `batch` and `handin`, with `runner` and `written` |
| join this run to the earlier ones | `record` of each `work`, and `format_1` for an older folder |
| read the teacher's marks | `marks`, from `manual` and `journal`, and the gradebook's `roster` |
| total, under the `policy` | `standing`, from `counting`, `results`, `totals` and `attention` |
| write it all out | `folder`, from `tables`, `gradebook`, `pages`, `annotating` and `returning` |
| formats | `spreadsheet`, `typeset` |
"""
