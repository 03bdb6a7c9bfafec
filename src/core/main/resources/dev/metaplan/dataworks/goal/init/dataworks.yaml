# yaml-language-server: $schema=../../../.dataworks/dataworks-project.schema.json

# While no environment is declared, mvn deploy goes to the emulator.
# Declare yours, then run: mvn dataworks:doctor -Ddataworks.env=prod
#
# environments:
#   prod:
#     region: cn-shanghai
#     projectId: 10001 # the workspace; only jobs need it
