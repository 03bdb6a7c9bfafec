enviroments: {}
