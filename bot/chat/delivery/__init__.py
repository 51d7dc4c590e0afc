"""Getting messages to Discord, as answers or unasked, and recovering when it fails or refuses."""
