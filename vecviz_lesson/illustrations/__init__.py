"""Drawings made for one lesson each. They only draw: the lesson itself computes."""
