"""A Step Ahead class: an ordinary nbgrader course that grades in Step Ahead's sandbox."""

from pathlib import Path

from sqlalchemy import URL

c = get_config()  # noqa: F821
here = Path(__file__).resolve().parent

c.CourseDirectory.course_id = "stepahead"
c.Exchange.root = str(here / "exchange")

# Percent of the assignment's points that is taken off for each started day late.
c.LatePenalty.percent_per_day = 0

# False lets `nbgrader autograde` and Formgrader run students' code with your own rights.
c.GradeSubmission.sandbox = True

# A check ends by itself, and may take longer than the 30 s that Validate allows a cell.
c.Execute.timeout = 300

# The rest sends nbgrader's own commands and Formgrader through Step Ahead's grader.
c.CourseDirectory.root = str(here)
c.CourseDirectory.db_url = str(URL.create("sqlite", database=str(here / "gradebook.db")))
c.CourseDirectory.source_directory = "solutions"
c.ExchangeFactory.collect = "stepahead_grader.plugins.Collect"
c.Autograde.pre_convert_hook = "stepahead_grader.plugins.mend_files"
c.Autograde.sanitize_preprocessors = ["stepahead_grader.plugins.GradeSubmission"]
c.Autograde.autograde_preprocessors = []
c.GenerateFeedback.preprocessors = []
c.GenerateFeedback.exporter_class = "stepahead_grader.plugins.FeedbackExporter"
c.ExportApp.plugin_class = "stepahead_grader.plugins.Export"
