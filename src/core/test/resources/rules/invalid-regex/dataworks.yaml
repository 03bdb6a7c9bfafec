conventions:
  names: {Table: "[a-z"}
