"""The teacher's part, behind the `vecviz-class` command. Learners never import it."""
