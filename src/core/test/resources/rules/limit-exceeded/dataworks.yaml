vars:
  v1: ${var.v2}
  v2: ${var.v3}
  v3: ${var.v4}
  v4: ${var.v5}
  v5: ${var.v6}
  v6: ${var.v7}
  v7: ${var.v8}
  v8: ${var.v9}
  v9: ${var.v10}
  v10: deep
