kind: Entity
name: daily
---
kind：Entity
name: daily
---
```yaml
kind: Entity
```
