"""Times the installed command and its generated package, beside ASLRef."""
