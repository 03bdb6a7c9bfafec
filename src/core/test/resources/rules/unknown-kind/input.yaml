kind: Tabel
name: orders
---
name: orders
---
just text
---
vars: {team: finance}
