"""Where code runs. Each gives back what happened, and judges nothing."""
