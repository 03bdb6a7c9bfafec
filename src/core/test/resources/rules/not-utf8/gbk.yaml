{kind: EntityType, name: report, displayName: ±¨±í}
