vars:
  dbPassword: made-up
  otherPassword: ${secret.DB}
