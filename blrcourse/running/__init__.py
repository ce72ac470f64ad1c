"""Running a whole sheet in another process, so that no answer can hang or crash the marker.

`script` cuts a notebook into steps, `worker` runs them in the learner's process, and `supervisor`
watches it, starting again without any step that had to be stopped. For grading, `sandbox` gets its
workers from a `nursery`, which confines them with `landlock` and `seccomp`.
"""
