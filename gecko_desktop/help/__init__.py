"""The Help menu: the manual, shortcuts, terms and licences."""
