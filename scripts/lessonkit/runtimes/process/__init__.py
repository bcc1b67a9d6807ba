"""The processes that run snippets.

Every snippet starts as a copy of a supervisor, and each page of memory that either then touches must be
copied. So these modules import little, not even `typing`, and leave what they can to the runner.
"""
