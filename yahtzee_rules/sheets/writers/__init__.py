"""Cards to hand back, and blank ones: as workbooks and as pages."""
