"""Facts hidden in a long text. `marking` chooses a rule, a judge or closeness of meaning."""
