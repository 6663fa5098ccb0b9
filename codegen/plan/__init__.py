"""From one call to the launches that the runtime replays."""
