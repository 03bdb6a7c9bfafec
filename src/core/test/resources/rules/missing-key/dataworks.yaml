environments:
  prod:
