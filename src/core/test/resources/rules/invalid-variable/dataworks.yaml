vars:
  loop: again ${var.loop}
  regions: [eu, us]
