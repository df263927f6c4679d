from referee_screen.main import main

raise SystemExit(main())
