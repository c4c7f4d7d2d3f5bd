"""Unity keeps its layers' names and two matrices in YAML assets."""
