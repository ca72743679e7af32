"""Files in and out: score sheets, reports and saved games. No write ever loses anything."""
