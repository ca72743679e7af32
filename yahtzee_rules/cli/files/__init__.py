"""Files in and out: score sheets, reports and saved games."""
