"""The open document, and what follows it: undo, the selection and a comparison."""
