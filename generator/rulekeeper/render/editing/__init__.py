"""What the forms for proposing, asking and answering need from the build."""
