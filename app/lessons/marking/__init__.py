"""Marking: from what a lecturer drops on the page to one row for each student."""
