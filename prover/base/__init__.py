"""What every layer needs: errors, budgets, limits, files and lazy loading."""
