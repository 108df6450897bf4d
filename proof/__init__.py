"""`make proof`: flipgap watches a real neural model. docs/proof.md tells how."""
