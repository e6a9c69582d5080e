"""What the menus and buttons do, with the questions that they ask first."""
