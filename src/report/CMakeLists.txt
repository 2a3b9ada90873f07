kibitz_layer(report COLD PUBLIC kibitz_lab PRIVATE kibitz_coach kibitz_pages)
kibitz_embed(kibitz_report report_style ${PROJECT_SOURCE_DIR}/web/report/report.css)
