"""What a plan will cost before it runs, and what a sum of money buys."""
