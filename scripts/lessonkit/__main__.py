from lessonkit.cli import main

main(prog_name="lessonkit")
