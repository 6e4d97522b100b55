"""The pipeline's host in Pyodide. The site's workers call in here, and JSON goes back."""
