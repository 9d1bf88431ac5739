"""Worked solutions for a reader's own table, and exam sheets (chapter 12)."""
