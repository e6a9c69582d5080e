"""Choice questions: `reading` finds the letters, and `marking` compares them with the key."""
