"""Running a whole sheet in another process, so that no answer can hang or crash the marker.

`script` cuts a notebook into steps, and `worker` runs them in the learner's process, where
`answers` follows each answer and tries it. `supervisor` watches the worker, by a `clock` that
holds it to its `limits`, and starts again without any step that had to be stopped. `messages` are
what those two say to each other. A worker comes from `spawning` or, for grading, from the
`sandbox`, whose `nursery` confines it with `landlock` and `seccomp`.
"""
