"""From an answer to a verdict, in two steps that need not share a process.

`attempt` calls the answer and keeps what happened as plain data; it knows only the inputs.
`judge` compares that with a task's `Key`; it runs none of the learner's code.
"""
