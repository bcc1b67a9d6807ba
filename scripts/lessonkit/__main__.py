from lessonkit.cli.main import main

main(prog_name="lessonkit")
