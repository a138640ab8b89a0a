"""The typed intermediate form that both back ends consume, and its evaluator."""
