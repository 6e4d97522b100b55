"""Our own small CTC readers, and a school's: numerals, Hindi, and whatever it trained."""
