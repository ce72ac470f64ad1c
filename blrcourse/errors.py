"""The one exception that the `blr` command shows as a message, without a traceback."""


class CourseError(Exception):
    """Something that the user can put right. The message says what."""
