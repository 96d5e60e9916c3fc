progress_standing:
  met: Se cumplió
  missed: No se cumplió
  on_pace: Va a buen ritmo
  behind: Va con retraso
  out_of_date: Faltan registros recientes
  unknown: –
