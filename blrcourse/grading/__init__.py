"""Marking a class.

`intake` lists the files, and `platforms` says whose they are. `results` marks one student's with a
`marker`, and `manual` adds the teacher's marks. `tables`, `gradebook` and `pages` write it all out.
`blr grade` runs those in turn; on Gradescope, `gradescope` does.
"""
