"""The scripted Anthropic API."""
