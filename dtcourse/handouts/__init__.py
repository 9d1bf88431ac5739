"""Problems as a class gets them: a sheet, a key with marks, and a quiz for Moodle."""
