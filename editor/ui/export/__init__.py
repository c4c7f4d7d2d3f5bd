"""The Export dialog and Export Again."""
